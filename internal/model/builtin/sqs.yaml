# Amazon SQS and SNS
sinks:
  - {package: github.com/aws/aws-sdk-go-v2/service/sqs, kind: queue, as: fields, funcs: [Client.SendMessage*]}
  - {package: github.com/aws/aws-sdk-go-v2/service/sns, kind: queue, as: fields, funcs: [Client.Publish*]}
  - {package: github.com/aws/aws-sdk-go/service/sqs, kind: queue, as: fields, funcs: [SQS.SendMessage*]}
  - {package: github.com/aws/aws-sdk-go/service/sns, kind: queue, as: fields, funcs: [SNS.Publish*]}
