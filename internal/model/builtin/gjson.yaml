# GJSON
flows:
  - {package: &gjson github.com/tidwall/gjson, funcs: [Get, GetBytes], do: get, from: [arg0], key: arg1}
  - {package: *gjson, funcs: [Parse, ParseBytes], do: decode}
  - {package: *gjson, funcs: [Result.Get], do: get, from: [recv], key: arg0}
