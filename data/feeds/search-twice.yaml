version: 1
description: A second search overtakes the first.
class: legal
steps: [all, search, search, newest]
