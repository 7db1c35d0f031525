// Compiled with the client, as a game's own scripts are. A collision of names is a compile error.
using System;
using System.Threading.Tasks;
using Godot;
using UnityEngine;

// These stand in for the engines' types whose names the client has, or might well take.
namespace Godot
{
    public class Json { }
    public class HttpClient { }
    public class HttpRequest { }
    public class Error { }
}

namespace UnityEngine
{
    public class Ping { }
    public class Event { }
    public class Cache { }
}

// A game's own types are often in no namespace, where they hide any that a file's first lines import.
class Timer { }
class Stopwatch { }
class Request { }
class Action { }

// A game's libraries may use the names of the client's internal types.
namespace Library
{
    class Connection { }
    class Http { }
    class Reply { }
    class Tokens { }
    class Work { }
}

namespace Scripts
{
    using Library;
    using Throwdown;

    static class Game
    {
        static Task<string> LogIn() => Task.FromResult("fresh");

        static void Main()
        {
            var url = "http://127.0.0.1";
            var types = new[]
            {
                typeof(Json), typeof(HttpClient), typeof(HttpRequest), typeof(Error), typeof(Ping), typeof(Event), typeof(Cache),
                typeof(Connection), typeof(Http), typeof(Reply), typeof(Tokens), typeof(Work), typeof(Request),
            };
            var clients = new[]
            {
                new Client(url), new Client(url, null), new Client(url, "token"), new Client(url, LogIn), new Client(url, () => LogIn(), "kept"),
            };
            Console.WriteLine($"taken from the game: {Array.FindAll(types, type => type.Namespace == typeof(Client).Namespace).Length}");
            Console.WriteLine($"tokens: {string.Join(",", Array.ConvertAll(clients, client => client.Token))}");
            foreach (var type in typeof(Client).Assembly.GetTypes())
            {
                var isContract = type.IsDefined(typeof(System.Runtime.Serialization.DataContractAttribute), false);
                if (isContract) Console.WriteLine($"serialised: {type.Namespace}");
            }
        }
    }
}
