using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace ContactLens.Tests
{
    /// <summary>The contactlens program, which is built with Go at the first need.</summary>
    static class Tool
    {
        public const string Same = "{\"result\":\"same\"}";

        static readonly Lazy<string> program = new Lazy<string>(() =>
        {
            string path = Path.Combine(AppDomain.CurrentDomain.BaseDirectory, "contactlens");
            Check.Equal("", Run("go", "build", "-o", path, "."), "what go build says");
            return path;
        });

        /// <summary>The result as JSON, without the trouble that the match had, or the error.</summary>
        public static string Verify(string log) => Regex.Replace(VerifyWithTrouble(log).Split('\n')[0], @",""trouble"":\[.*\]", "");

        public static string VerifyWithTrouble(string log) => Run(program.Value, "verify", "--json", log);

        /// <summary>The result as JSON, with any warnings after it.</summary>
        public static string Diff(params string[] logs) => Run(program.Value, new[] { "diff", "--json" }.Concat(logs).ToArray());

        public static string DiffInWords(string pattern) => Run(program.Value, "diff", pattern);

        static string Run(string file, params string[] arguments)
        {
            var start = new ProcessStartInfo(file, string.Join(" ", arguments.Select(argument => '"' + argument + '"')))
            {
                UseShellExecute = false,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
            };
            using (Process process = Process.Start(start))
            {
                var errors = process.StandardError.ReadToEndAsync();
                string output = process.StandardOutput.ReadToEnd();
                process.WaitForExit();
                return (output + errors.Result).Trim();
            }
        }
    }
}
