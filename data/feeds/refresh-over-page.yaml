version: 1
description: A refresh overtakes a page that was on its way.
class: legal
steps: [all, more, all, more, refresh, newest]
