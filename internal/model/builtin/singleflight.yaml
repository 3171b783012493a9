# singleflight
flows:
  - {package: golang.org/x/sync/singleflight, funcs: [Group.Do], do: call, from: [arg0], to: arg1}
