# Differences from the real server:
# - Errors have both Message and message. Real ones have only Message.
version: 1

collections:
  aws:
    count: 95
    id: Name
    item:
      ARN: "arn:aws:secretsmanager:us-east-1:123456789012:secret:secret-{{n}}"
      Name: "secret-{{n}}"
      Description: "{{sentence}}"
      RotationEnabled: "{{bool 0.2}}"
      CreatedDate: "{{epoch 2024-06-01T00:00:00Z -1h}}"

endpoints:
  aws:
    description: AWS Secrets Manager ListSecrets; NextToken in a JSON body, until it is absent
    path: /
    methods: [POST]
    match_headers: {X-Amz-Target: secretsmanager.ListSecrets}
    paging: cursor
    position: NextToken
    size: {param: MaxResults, default: 100, max: 100, over: error}
    headers: &amz-json {Content-Type: application/x-amz-json-1.1}
    body: {SecretList: "{{items}}", NextToken: "{{next?}}"}
    errors:
      invalid:
        headers: *amz-json
        body: {__type: ValidationException, message: "{{message}}", Message: "{{message}}"}
      cursor:
        headers: *amz-json
        body: {__type: InvalidNextTokenException, message: "{{message}}", Message: "{{message}}"}
      rate_limit:
        status: 400
        headers: *amz-json
        body: {__type: ThrottlingException, message: Rate exceeded, Message: Rate exceeded}
      server:
        headers: *amz-json
        body: {__type: InternalServiceError, message: "{{message}}", Message: "{{message}}"}
    # AWS throttles without Retry-After, and its SDKs back off by their own clock.
    skip: [overlap, relative-links, rate-limit, rate-limit-date, move-to-tail]
