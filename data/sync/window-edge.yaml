version: 1
description: A row has the first stamp after one of the windows that the connector reads.
runs:
  - race: window-edge
