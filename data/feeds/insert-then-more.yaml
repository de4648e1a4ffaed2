version: 1
description: 2 items arrive at the head, and the user scrolls on.
class: legal
steps: [all, insert, more]
