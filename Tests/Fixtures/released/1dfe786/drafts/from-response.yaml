# A draft. Check each guess, then: mockpager serve --config FILE
version: 1
collections:
  invoices:
    count: 57
    id: id
    item:
      id: "{{n}}"
      email: "{{email}}"
      amount: "{{number 0 999 2}}"
      paid: "{{bool}}"
      issued_at: "{{time 2024-01-01T00:00:00Z 1h}}"
endpoints:
  invoices:
    path: /v2/invoices
    paging: page
    position: page
    base: 1  # guess: that pages count from 1
    size: {param: limit, default: 2}  # guess: that the size in the request is also the default
    body:
      status: ok
      invoices: "{{items}}"
      meta:
        page: "{{page}}"
        total: "{{total}}"
        next: "{{next_url}}"  # guess: null when there is no such page; {{next_url}} gives null, ? leaves it out, :string gives ""
