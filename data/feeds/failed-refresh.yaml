version: 1
description: A refresh fails.
class: transient
steps: [all, more, all, fail, refresh]
