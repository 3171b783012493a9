# go-spew
sinks:
  - {package: &spew github.com/davecgh/go-spew/spew, kind: log, as: all, funcs: [Dump, Print*, ConfigState.Dump, ConfigState.Print*]}

flows:
  - {package: *spew, funcs: [Sdump, Sprint*, Errorf, ConfigState.Sdump, ConfigState.Sprint*], do: encode, as: all}
  - {package: *spew, funcs: [Fdump, Fprint*, ConfigState.Fdump, ConfigState.Fprint*], do: encode, as: all, from: [arg1...], to: arg0}
