// Floor is the least that a server which logs could do: read a line, append it to
// a file, and send a canned reply.
package main

import (
	"bufio"
	"bytes"
	"log"
	"os"
)

func main() {
	file, err := os.OpenFile("floor.log", os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	reply := []byte(`{"jsonrpc":"2.0","id":1,"result":{"content":[{"type":"text","text":"OK"}]}}` + "\n")
	for in := bufio.NewReaderSize(os.Stdin, 128<<10); err == nil; {
		var line []byte
		if line, err = in.ReadSlice('\n'); err != nil {
			return
		}
		if _, err = file.Write(line); err == nil && !bytes.HasSuffix(line, []byte("initialized\"}\n")) {
			_, err = os.Stdout.Write(reply)
		}
	}
	log.Fatal(err)
}
