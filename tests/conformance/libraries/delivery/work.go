// What the programs share. The first argument names the one to run, and the variable WORK says how its work goes.
package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/IBM/sarama"
)

var (
	programs = map[string]func(){}
	ctx      = context.Background()
	lines    = bufio.NewScanner(os.Stdin)
	collect  = runtime.GC
)

// Idle has the methods of a handler that do nothing.
type Idle struct{}

func (Idle) Setup(sarama.ConsumerGroupSession) error   { return nil }
func (Idle) Cleanup(sarama.ConsumerGroupSession) error { return nil }

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func handle([]byte) {
	fmt.Println("started")
	if os.Getenv("WORK") == "hang" {
		time.Sleep(time.Hour)
	}
	fmt.Println("done")
}

func main() { programs[os.Args[1]]() }
