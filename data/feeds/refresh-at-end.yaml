version: 1
description: The user reads to the end, and then refreshes.
class: legal
steps: [end, insert, refresh]
