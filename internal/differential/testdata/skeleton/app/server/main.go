// Command server wires the programs as a service would. It is analysed, never run.
package main

import (
	"log"
	"net/http"

	"generated.test/app/routes"
)

func main() {
	mux := http.NewServeMux()
	routes.Register(mux)
	log.Fatal(http.ListenAndServe("localhost:0", mux))
}
