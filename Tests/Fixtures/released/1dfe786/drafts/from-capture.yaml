# A draft. Check each guess, then: mockpager serve --config FILE
version: 1
collections:
  kites:
    count: 7
    id: id
    item:
      id: "k_{{n}}"
      state: "{{pick flying stored}}"
      span: "{{number 0 1 2}}"
      note: "{{nullable 0.7 sentence}}"
      made_at: "{{time 2024-01-01T00:00:00Z -1h}}"
endpoints:
  kites:
    path: /v1/kites
    paging: cursor
    position: cursor
    size: {param: limit, default: 2}  # guess: that the size in the request is also the default
    headers:
      X-Total-Count: "{{total?}}"
    body:
      data: "{{items}}"
      next_cursor: "{{next}}"  # guess: null when there is no such page; {{next}} gives null, ? leaves it out, :string gives ""
      has_more: "{{has_more}}"
