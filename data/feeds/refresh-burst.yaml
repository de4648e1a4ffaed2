version: 1
description: More than two pages of items arrive at the head before a refresh.
class: legal
steps: [all, burst, refresh]
