# jwx
flows:
  - {package: &jwt github.com/lestrrat-go/jwx/jwt, funcs: [Parse, ParseString, ParseInsecure, ParseReader], do: decode, from: [arg0]}
  - {package: *jwt, funcs: [ParseRequest], do: decode, from: [arg0.Header.authorization]}
  - {package: *jwt, funcs: [ParseHeader], do: decode, from: [arg0.authorization]}
  - {package: *jwt, funcs: [Token.*], do: clean}
  - {package: *jwt, funcs: [Token.Get], do: get, from: [recv], key: arg0, to: arg1}
  - {package: *jwt, funcs: [Token.Set], do: set, to: recv, key: arg0, from: [arg1]}
  - {package: *jwt, funcs: [Token.Clone], do: clone, from: [recv]}
  - {package: *jwt, funcs: [Sign], do: encode, as: json, from: [arg0]}
