# Differences from the real server:
# - Only the bounds on modifiedTime are read from q, as if all were joined by "and".
version: 1

collections:
  google:
    count: 95
    updated: modifiedTime
    item:
      kind: "drive#file"
      id: "{{uuid}}"
      name: "{{word}} {{n}}"
      mimeType: "{{pick application/pdf image/png text/plain}}"
      modifiedTime: "{{time_as 2024-06-02T00:00:00.000Z -1h 2}}"

endpoints:
  google:
    description: Google Drive files; pageToken, until nextPageToken is absent
    path: /drive/v3/files
    paging: cursor
    position: pageToken
    size: {param: pageSize, default: 100, max: 1000}
    filters:
      q:
        - {prefix: "modifiedTime > '", field: modifiedTime, op: ">"}
        - {prefix: "modifiedTime >= '", field: modifiedTime, op: ">="}
        - {prefix: "modifiedTime < '", field: modifiedTime, op: "<"}
        - {prefix: "modifiedTime <= '", field: modifiedTime, op: "<="}
    sort: {param: orderBy, fields: {modifiedTime: modifiedTime}, invalid: default}
    body: {kind: "drive#fileList", incompleteSearch: false, files: "{{items}}", nextPageToken: "{{next?}}"}
    errors:
      invalid:
        body:
          error:
            code: "{{status}}"
            message: Invalid Value
            errors:
              - domain: global
                reason: invalid
                message: Invalid Value
                locationType: parameter
                location: "{{error_param}}"
      rate_limit:
        body:
          error:
            code: "{{status}}"
            message: Rate Limit Exceeded
            errors: [{domain: usageLimits, reason: rateLimitExceeded, message: Rate Limit Exceeded}]
      server:
        body:
          error:
            code: "{{status}}"
            message: Backend Error
            errors: [{domain: global, reason: backendError, message: Backend Error}]
    skip: [overlap, relative-links, move-to-tail]
