# Amazon DynamoDB
sinks:
  - package: &dynamo github.com/aws/aws-sdk-go-v2/service/dynamodb
    kind: db
    as: fields
    funcs: [Client.PutItem, Client.UpdateItem, Client.BatchWriteItem, Client.TransactWriteItems, Client.ExecuteTransaction, Client.BatchExecuteStatement]
  - {package: *dynamo, kind: db, as: fields, funcs: [Client.ExecuteStatement], query: arg1.Statement}
  - {package: *dynamo, kind: db, as: fields, strict: true, funcs: [Client.*GetItem*, Client.DeleteItem, Client.Query, Client.Scan]}
  - {package: github.com/aws/aws-sdk-go/service/dynamodb, kind: db, as: fields, funcs: [DynamoDB.PutItem*, DynamoDB.UpdateItem*, DynamoDB.*WriteItem*]}

flows:
  - {package: &values github.com/aws/aws-sdk-go-v2/feature/dynamodb/attributevalue, funcs: [Marshal*, Encoder.Encode], do: encode, as: fields, from: [arg0]}
  - {package: *values, funcs: [Unmarshal, UnmarshalMap, UnmarshalList, UnmarshalListOfMaps], do: decode, from: [arg0], to: arg1}
