version: 1
description: A refresh overtakes the first load.
class: legal
steps: [insert, refresh, newest]
