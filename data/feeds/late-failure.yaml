version: 1
description: A page fails after a refresh has overtaken it.
class: transient
steps: [all, fail, more, refresh, newest]
