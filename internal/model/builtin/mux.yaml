# gorilla/mux
sources:
  - {package: &mux github.com/gorilla/mux, types: [net/http.Request], handler: {takes: [net/http.Request, RouteMatch]}, paths: [Header]}

flows:
  - {package: *mux, funcs: [SetURLVars], do: alias, from: [arg0]}
