version: 1
description: In run 1, the first two rows are deleted once page 1 has been served.
runs:
  - rules:
      - {when: {page: 1}, times: 1, delete: 2}
