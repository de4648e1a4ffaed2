version: 1
description: The user leaves the screen while a page is on its way, and comes back.
class: legal
steps: [all, more, disappear, appear]
