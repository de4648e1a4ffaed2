version: 1
description: The user reaches the bottom three times while a page is on its way.
class: legal
steps: [all, more, more, more, newest]
