# Differences from the real server:
# - after is opaque. A real one looks like a record's id.
# - properties is ignored.
version: 1

collections:
  hubspot:
    count: 95
    item:
      id: "{{n:string}}"
      properties:
        email: "{{email}}"
        firstname: "{{first_name}}"
        lastname: "{{last_name}}"
      createdAt: "{{time_as 2024-01-01T00:00:00.000Z 1h}}"
      updatedAt: "{{time_as 2024-06-01T00:00:00.000Z 1h}}"
      archived: false

endpoints:
  hubspot:
    description: HubSpot contacts; after, until paging is absent
    path: /crm/v3/objects/contacts
    paging: cursor
    position: after
    size: {param: limit, default: 10, max: 100, over: error}
    body:
      results: "{{items}}"
      paging:
        $if: "{{has_next}}"
        next: {after: "{{next}}", link: "{{next_url}}"}
    errors:
      invalid:
        body: {status: error, message: "{{message}}", category: VALIDATION_ERROR}
      rate_limit:
        headers:
          X-HubSpot-RateLimit-Max: "100"
          X-HubSpot-RateLimit-Remaining: "0"
          X-HubSpot-RateLimit-Interval-Milliseconds: "10000"
        body: {status: error, message: "{{message}}", errorType: RATE_LIMIT, policyName: TEN_SECONDLY_ROLLING}
      server:
        body: {status: error, message: "{{message}}"}
    # Contacts come in the order of their ids, and HubSpot has its own headers in place of Retry-After.
    skip: [overlap, relative-links, move-to-head, rate-limit]
