package shaders

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/glsl"
)

func loadSPIRV(name string, read readFunc, previous spirv.Shader) (spirv.Shader, error) {
	data, err := read(name)
	if err != nil {
		return spirv.Shader{}, fmt.Errorf("shader %w", err)
	}
	stage := spirv.Shader{Module: previous.Module, File: name, Hash: fmt.Sprint(sha256.Sum256(data))}
	if stage.Hash != previous.Hash {
		stage.Module, err = checkSPIRV(data)
		if err != nil {
			return spirv.Shader{}, fmt.Errorf("%s: %w", name, err)
		}
	}
	return stage, nil
}

// checkSPIRV does what it can to keep bad code from the driver, which trusts what it is given.
func checkSPIRV(data []byte) (*spirv.Module, error) {
	code, err := spirv.Words(data)
	if err != nil {
		return nil, err
	}
	module, err := spirv.Reflect(code)
	if err != nil {
		return nil, err
	}
	if _, err := glsl.SourceHash(code); !errors.Is(err, glsl.ErrUnstamped) {
		return module, err
	}
	validator := exec.Command("spirv-val", "--target-env", "vulkan1.3", "--scalar-block-layout", "-")
	validator.Stdin = bytes.NewReader(data)
	log, err := validator.CombinedOutput()
	if _, rejected := errors.AsType[*exec.ExitError](err); rejected {
		return nil, fmt.Errorf("invalid SPIR-V: %s", strings.TrimSpace(string(log)))
	}
	return module, nil // valid, or spirv-val is not installed
}
