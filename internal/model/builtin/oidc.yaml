# go-oidc
flows:
  - {package: &oidc github.com/coreos/go-oidc/oidc, funcs: [IDTokenVerifier.Verify], do: decode, from: [arg1], to: result.claims}
  - {package: *oidc, funcs: [IDToken.Claims], do: decode, from: [recv.claims], to: arg0}
