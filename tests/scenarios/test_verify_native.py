"""The native ladder on stand-in CUDA libraries that give wrong results, fail, crash and hang."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from small_binaries import compiled
from training import TrainingTest

LIBRARIES = Path("cuda").resolve()
ON_MEMORY = ["cublas", "cudnn", "nccl", "tensorrt", "train-native"]
RUNGS = ["driver", "context", "kernel", "memory", *ON_MEMORY]


def setUpModule():
    subprocess.run([Path(os.environ["TESTS"], "standins/cuda/build"), LIBRARIES, "-O2"], check=True)


class Ladder(TrainingTest):
    def climb(self, exit_code, *options, **variables):
        arguments = ["verify", "native", "--device", "gpu", *options]
        variables.setdefault("LD_LIBRARY_PATH", str(LIBRARIES))
        report = self.report(exit_code, *arguments, **variables)
        self.checks = {check["name"]: check for check in report["checks"]}
        return report

    def with_status(self, status):
        return [name for name, check in self.checks.items() if check["status"] == status]

    def test_healthy_gpus_pass_every_rung(self):
        report = self.climb(0, CUDA_GPUS="2")
        self.assertEqual(self.with_status("pass"), RUNGS)
        self.assertIn("2 GPUs", self.checks["nccl"]["detail"])
        self.assertEqual(report["findings"], [])

    def test_a_planted_wrong_result_fails_its_rung_first(self):
        for call, rung in [
            ("compute_values", "kernel"),
            ("cuMemcpyDtoD", "memory"),
            ("cublasSgemm", "cublas"),
            ("cudnnConvolutionForward", "cudnn"),
            ("cudnnConvolutionBackwardData", "cudnn"),
            ("cudnnConvolutionBackwardFilter", "cudnn"),
            ("ncclAllReduce", "nccl"),
            ("update", "train-native"),
        ]:
            with self.subTest(call):
                self.climb(1, FAULT=f"wrong:{call}")
                self.assertEqual(self.with_status("fail")[0], rung)
                self.assertIn("wrong", self.checks[rung]["detail"])

    def test_what_stands_on_a_failed_rung_is_skipped_with_the_reason(self):
        self.climb(1, FAULT="wrong:compute_values")
        self.assertEqual(self.with_status("skip"), ["memory", *ON_MEMORY])
        self.assertIn("kernel", self.checks["memory"]["detail"])

    def test_one_bad_gpu_is_named(self):
        self.climb(1, CUDA_GPUS="2", FAULT="wrong:cuMemcpyDtoD", FAULT_GPU="1")
        self.assertIn("GPU 1", self.checks["memory"]["detail"])

    def test_the_ladder_goes_on_after_a_crash(self):
        self.climb(1, FAULT="crash:ncclCommInitAll")
        self.assertEqual(self.with_status("fail"), ["nccl"])
        self.assertEqual(self.checks["train-native"]["status"], "pass")

    def test_a_hanging_driver_fails(self):
        self.climb(1, "--timeout", "1", FAULT="hang:cuInit")
        self.assertEqual(self.with_status("fail"), ["driver"])

    def test_no_gpu_where_one_is_expected_fails(self):
        self.climb(1, CUDA_GPUS="0")
        self.assertEqual(self.with_status("fail"), ["driver"])
        self.assertEqual(self.with_status("pass"), [])

    def test_a_cause_that_doctor_and_the_message_both_name_is_said_once(self):
        nvml = Path(os.environ["TESTS"], "standins/nvml.c")
        refusal = "int cuInit(void) { return 34; }"
        naming = 'int cuGetErrorName(int s, char **n) { *n = "CUDA_ERROR_STUB_LIBRARY"; return 0; }'
        calls = re.findall(rb"\bcu[A-Z]\w+", (LIBRARIES / "libcuda.so.1").read_bytes())
        others = {call.decode() for call in calls} - {"cuInit", "cuGetErrorName"}
        stub = [refusal, naming, *(f"int {call}(void) {{ return 34; }}" for call in others)]
        libraries = {
            "libnvidia-ml.so.1": compiled("libnvidia-ml.so.1", source=nvml.read_text()),
            "stubs/libcuda.so.1": compiled("libcuda.so.1", source="\n".join(stub)),
        }
        self.write(libraries, under=".")
        hidden = {"CUDA_VISIBLE_DEVICES": "", "CUDA_GPUS": "0"}
        for cause, message, first, variables in [
            ("stub-libcuda", "CUDA_ERROR_STUB_LIBRARY", self.folder / "stubs", {}),
            ("gpu-hidden", "CUDA_ERROR_NO_DEVICE", LIBRARIES, hidden),
        ]:
            with self.subTest(cause):
                path = f"{first}:{self.folder}"
                report = self.climb(1, LD_LIBRARY_PATH=path, NVML_GPUS="t4", **variables)
                (finding,) = report["findings"]
                self.assertEqual(finding["id"], cause)
                self.assertIn(message, " ".join(finding["evidence"]))
                self.assertNotIn("does not decide", " ".join(finding["fix"]))


if __name__ == "__main__":
    unittest.main()
