version: 1
description: The first page fails, once.
class: transient
steps: [fail, appear]
