version: 1
description: A search overtakes the first load.
class: legal
steps: [search, newest]
