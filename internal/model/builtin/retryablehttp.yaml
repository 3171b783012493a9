# go-retryablehttp
flows:
  - {package: &retry github.com/hashicorp/go-retryablehttp, funcs: [Client.*, Get, Head, Post*, NewRequest*], do: clean}
  - {package: *retry, funcs: [FromRequest], do: alias, to: result.Request}
