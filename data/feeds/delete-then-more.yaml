version: 1
description: The user deletes a row, and scrolls on.
class: legal
steps: [all, delete, all, more]
