version: 1
description: The user reaches the bottom during a refresh.
class: legal
steps: [all, more, all, insert, refresh, more, oldest]
