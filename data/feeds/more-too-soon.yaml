version: 1
description: The user reaches the bottom before the first page has come.
class: legal
steps: [more]
