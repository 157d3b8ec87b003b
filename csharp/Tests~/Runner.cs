using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace ContactLens.Tests
{
    /// <summary>
    /// Runs the tests or the benchmarks: <c>test|bench [PART OF A NAME] [ARGUMENT...]</c>, in the project's root.
    /// A test is a public static method without parameters, in a class whose name ends in Tests. It fails by throwing.
    /// A benchmark is the same in a class whose name ends in Benchmarks.
    /// </summary>
    static class Runner
    {
        /// <summary>The words of the command line after the name, for a test that can run longer.</summary>
        public static string[] Arguments { get; private set; }

        static int Main(string[] args)
        {
            string suffix = args.FirstOrDefault() == "bench" ? "Benchmarks" : "Tests";
            string part = args.ElementAtOrDefault(1) ?? "";
            Arguments = args.Skip(2).ToArray();

            List<MethodInfo> chosen = Find(suffix).Where(method => Name(method).Contains(part)).ToList();
            int failed = chosen.Count(method => !Passes(method));
            Console.WriteLine($"{chosen.Count - failed} passed, {failed} failed");
            return failed == 0 && chosen.Count > 0 ? 0 : 1;
        }

        static IEnumerable<MethodInfo> Find(string suffix) =>
            typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith(suffix, StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(method => method.GetParameters().Length == 0)
                .OrderBy(Name, StringComparer.Ordinal);

        static string Name(MethodInfo method) => method.DeclaringType.Name + "." + method.Name;

        static bool Passes(MethodInfo method)
        {
            try
            {
                method.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAIL {Name(method)}: {failure.InnerException}");
                return false;
            }
        }
    }
}
