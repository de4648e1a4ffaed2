version: 1
description: The list goes on past the cap on depth.
past_depth: true
pages: 1
rules: []
