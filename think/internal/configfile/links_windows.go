package configfile

import (
	"os"
	"syscall"

	"think-mcp/think/internal/disk"
)

// isHardLinked reports whether a file has another name too.
func isHardLinked(path string) bool {
	file, err := disk.OpenFile(path, os.O_RDONLY, 0)
	if err != nil {
		return false
	}
	defer file.Close()

	var info syscall.ByHandleFileInformation
	err = syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &info)
	return err == nil && info.NumberOfLinks > 1
}
