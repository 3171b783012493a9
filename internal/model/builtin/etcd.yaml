# etcd
sinks:
  - {package: &etcd go.etcd.io/etcd/client, kind: db, funcs: [KV.Put, OpPut]}
  - {package: *etcd, kind: db, strict: true, funcs: [KV.Get, KV.Delete, OpGet, OpDelete]}
