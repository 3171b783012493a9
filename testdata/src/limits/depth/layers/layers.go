// Package layers is a dependency whose work lies several calls down.
package layers

import (
	"io"
	"os"
)

func Four() io.Writer  { return four3() }
func four3() io.Writer { return four2() }
func four2() io.Writer { return four1() }
func four1() io.Writer { return os.Stderr }

func Three() io.Writer { return two() }
func two() io.Writer   { return one() }
func one() io.Writer   { return os.Stderr }

func Log(text string)  { log4(text) }
func log4(text string) { log3(text) }
func log3(text string) { log2(text) }
func log2(text string) { log1(text) }
func log1(text string) { os.Stderr.WriteString(text) }
