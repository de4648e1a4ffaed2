version: 1
description: A second refresh overtakes the first.
class: legal
steps: [all, insert, refresh, insert, refresh, newest]
