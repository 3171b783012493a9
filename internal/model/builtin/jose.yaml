# go-jose
flows:
  - {package: &jwt github.com/go-jose/go-jose/jwt, funcs: [Parse*], do: clone, from: [arg0], to: result.payload}
  - {package: *jwt, funcs: [JSONWebToken.Claims], do: decode, from: [recv.payload], to: arg1.*}
  - {package: *jwt, funcs: [JSONWebToken.UnsafeClaimsWithoutVerification], do: decode, from: [recv.payload], to: arg0.*}
  - {package: &jose github.com/go-jose/go-jose, funcs: [ParseSigned*], do: clone, from: [arg0], to: result.payload}
  - {package: *jose, funcs: [JSONWebSignature.Verify, JSONWebSignature.UnsafePayloadWithoutVerification], do: decode, from: [recv.payload]}
  - {package: *jose, funcs: [JSONWebSignature.*Serialize], do: clone, from: [recv.payload]}
  - {package: *jose, funcs: [Encrypter.Encrypt*], do: clean}
