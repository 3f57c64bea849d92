package main

import (
	"bufio"
	"bytes"
	"io"
	"log"
	"os/exec"
	"time"
)

// A stdioServer is a contender that is asked over stdin and stdout.
type stdioServer struct {
	name       string
	program    string
	args       []string
	callParams func(thought string) string

	// These are set by start.
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *bufio.Reader
	lastID int
}

// start starts the server as a client does, and returns its list of tools.
func (s *stdioServer) start(w workspace) []byte {
	s.cmd = w.command(s.program, s.args...)
	s.cmd.Dir = w.projectDir()
	s.stdin = must(s.cmd.StdinPipe())
	s.stdout = bufio.NewReaderSize(must(s.cmd.StdoutPipe()), 64<<10)
	s.lastID = 1 // that of listTools
	check(s.cmd.Start())
	s.ask([]byte(initialize))
	return s.ask([]byte(initialized + listTools))
}

// stop ends the server's input and waits for it to exit.
func (s *stdioServer) stop() {
	check(s.stdin.Close())
	check(s.cmd.Wait())
}

// timeCalls makes calls one at a time, and returns their mean time.
func (s *stdioServer) timeCalls(params string, count int) time.Duration {
	requests := make([][]byte, count)
	for i := range requests {
		s.lastID++
		requests[i] = callRequest(s.lastID, params)
	}

	start := time.Now()
	for _, request := range requests {
		s.ask(request)
	}
	return time.Since(start) / time.Duration(count)
}

// ask sends a request that must succeed. The answer is valid until the next one.
func (s *stdioServer) ask(request []byte) []byte {
	must(s.stdin.Write(request))
	answer, err := s.stdout.ReadSlice('\n')
	if err != nil {
		log.Panicf("%s gave no answer: %v", s.name, err)
	}
	if !isSuccess(answer) {
		log.Panicf("%s answered %s", s.name, answer)
	}
	return answer
}

// isSuccess does not parse the answer, since that would add to the time of a call.
func isSuccess(answer []byte) bool {
	hasResult := bytes.Contains(answer, []byte(`"result"`))
	toolFailed := bytes.Contains(answer, []byte(`"isError":true`))
	logFailed := bytes.Contains(answer, []byte("not logged"))
	return hasResult && !toolFailed && !logFailed
}
