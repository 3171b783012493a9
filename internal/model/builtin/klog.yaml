# klog and glog
sinks:
  - {package: k8s.io/klog, kind: log, funcs: &levels [Info*, Warning*, Error*, Fatal*, Exit*, Verbose.Info*], as: text}
  - {package: k8s.io/klog, kind: log, funcs: [Verbose.Error*, LoggerWith*]}
  - {package: github.com/golang/glog, kind: log, funcs: *levels, as: text}
