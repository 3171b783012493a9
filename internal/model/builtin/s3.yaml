# Amazon S3
sinks:
  - {package: github.com/aws/aws-sdk-go-v2/service/s3, kind: db, as: fields, funcs: [Client.PutObject, Client.PutObjectTagging, Client.UploadPart, Client.CreateMultipartUpload, Client.CopyObject]}
  - {package: github.com/aws/aws-sdk-go-v2/feature/s3/manager, kind: db, as: fields, funcs: [Uploader.Upload]}
  - {package: github.com/aws/aws-sdk-go-v2/feature/s3/transfermanager, kind: db, as: fields, funcs: [Client.UploadObject]}
  - {package: github.com/aws/aws-sdk-go/service/s3, kind: db, as: fields, funcs: [S3.PutObject, S3.PutObjectWithContext]}
  - {package: github.com/aws/aws-sdk-go/service/s3/s3manager, kind: db, as: fields, funcs: [Uploader.Upload, Uploader.UploadWithContext]}
