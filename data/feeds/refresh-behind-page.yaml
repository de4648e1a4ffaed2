version: 1
description: A page that was on its way comes during a refresh.
class: legal
steps: [all, more, all, more, refresh, oldest]
