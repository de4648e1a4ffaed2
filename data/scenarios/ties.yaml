version: 1
description: Items come in threes that tie in every field but the id, also over the edge of a page.
class: legal
data: ties
pages: 4
rules: []
