# go-simplejson
flows:
  - {package: &json github.com/bitly/go-simplejson, funcs: [NewJson, NewFromReader], do: decode}
  - {package: *json, funcs: [Json.UnmarshalJSON], do: decode, to: recv}
  - {package: *json, funcs: [Json.Get, Json.CheckGet], do: get, from: [recv], key: arg0}
  - {package: *json, funcs: [Json.GetPath], do: get, from: [recv], key: arg0.*}
  - {package: *json, funcs: [Json.Set], do: set, to: recv, key: arg0, from: [arg1]}
  - {package: *json, funcs: [Json.Del], do: delete, to: recv, key: arg0}
