# pkg/errors
flows:
  - {package: &errors github.com/pkg/errors, funcs: [New, Errorf], do: encode, as: text}
  - {package: *errors, funcs: [Wrap*, With*], do: encode, as: text}
  - {package: *errors, funcs: [Wrap*, With*], do: wrap, from: [arg0]}
  - {package: *errors, funcs: [Cause, Unwrap], do: unwrap}
  - {package: *errors, funcs: [As], do: unwrap, from: [arg0], to: arg1}
