# fasthttp
sources:
  - {package: &fast github.com/valyala/fasthttp, types: [RequestCtx], paths: [Request.Header]}

sinks:
  - {package: *fast, kind: response, writers: [RequestCtx, Response.BodyWriter]}
  - package: *fast
    kind: response
    as: text
    funcs: [RequestCtx.Write*, RequestCtx.SetBody*, RequestCtx.Success*, RequestCtx.Error, RequestCtx.Redirect*,
      Response.SetBody*, Response.AppendBody*, ResponseHeader.Set*, ResponseHeader.Add*]
  - {package: *fast, kind: log, funcs: [Logger.Printf], as: text}

flows:
  # The method, host, user agent and the like are harmless, and a client only forwards.
  - {package: *fast, funcs: [RequestHeader.*, "*Client.Do*", Do*], do: clean}
  - {package: *fast, funcs: [RequestHeader.Peek, RequestHeader.PeekAll, RequestHeader.PeekBytes, RequestHeader.PeekCanonical], do: get, from: [recv], key: arg0}
  - {package: *fast, funcs: [RequestHeader.Cookie*], do: clone, from: [recv.cookie]}
  - {package: *fast, funcs: [RequestHeader.Set, RequestHeader.SetBytes*], do: set, to: recv, key: arg0, from: [arg1], header: true}
  - {package: *fast, funcs: [RequestHeader.Add, RequestHeader.AddBytes*], do: add, to: recv, key: arg0, from: [arg1], header: true}
  - {package: *fast, funcs: [RequestHeader.Del, RequestHeader.DelBytes], do: delete, to: recv, key: arg0}
  - {package: *fast, funcs: [RequestHeader.String, RequestHeader.Header, RequestHeader.RawHeaders, RequestHeader.AppendBytes], do: encode, as: text, from: [recv]}
  - {package: *fast, funcs: [RequestHeader.Write*], do: encode, as: text, from: [recv], to: arg0}
  - {package: *fast, funcs: [RequestHeader.All*], do: alias, from: [recv]}
  - {package: *fast, funcs: [RequestHeader.VisitAll*], do: each, from: [recv], to: arg0}
  - {package: *fast, funcs: [RequestHeader.CopyTo, Request.CopyTo], do: clone, from: [recv], to: arg0}
  - {package: *fast, funcs: [Request.String], do: encode, as: text, from: [recv.Header]}
  - {package: *fast, funcs: [Request.Write*], do: encode, as: text, from: [recv.Header], to: arg0}
  - {package: *fast, funcs: [Cookie.SetValue*], do: clone, to: recv}
  - {package: *fast, funcs: ["*.SetUserValue*"], do: stash, key: arg0, from: [arg1]}
  - {package: *fast, funcs: ["*.UserValue*", RequestCtx.Value], do: fetch, key: arg0}
