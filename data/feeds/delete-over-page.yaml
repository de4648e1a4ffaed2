version: 1
description: A deletion overtakes a page that was on its way.
class: legal
steps: [all, more, delete, newest]
