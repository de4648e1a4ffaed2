version: 1
description: The user reaches the bottom during a refresh, and that page comes first.
class: legal
steps: [all, more, all, insert, refresh, more, newest]
