version: 1
description: A search overtakes a page of the list before it.
class: legal
steps: [all, more, search, newest]
