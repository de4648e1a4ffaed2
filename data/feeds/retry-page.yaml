version: 1
description: The second page fails, once.
class: transient
steps: [all, fail, more]
