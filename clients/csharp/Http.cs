namespace Throwdown.Internal
{
    using System;
    using System.Net;
    using System.Net.Http;
    using System.Net.Http.Headers;
    using System.Threading;
    using System.Threading.Tasks;

    /// <summary>One try at one HTTP call.</summary>
    static class Http
    {
        static readonly HttpClient Shared = new HttpClient();

        /// <summary>
        /// Gives the answer, or null for a deletion. When cancelled, this lasts until its request has ended, so that a
        /// closing session can wait for it.
        /// </summary>
        public static async Task<T> Call<T>(HttpMethod method, Uri url, object body, string token, CancellationToken cancel)
        {
            cancel.ThrowIfCancellationRequested();
            using (var request = new HttpRequestMessage(method, url))
            {
                if (body != null) request.Content = new ByteArrayContent(Json.Write(body));
                if (token != null) request.Headers.Authorization = new AuthenticationHeaderValue("Bearer", token);
                using (var response = await Send(request, cancel).ConfigureAwait(false))
                {
                    if (method == HttpMethod.Delete && response.StatusCode == HttpStatusCode.NoContent) return default(T);
                    // The whole body has arrived by now, so this cannot fail for the network's sake.
                    var bytes = await response.Content.ReadAsByteArrayAsync().ConfigureAwait(false);
                    if (response.IsSuccessStatusCode && method != HttpMethod.Delete) return Json.Read<T>(bytes);
                    var isFromServer = response.Content.Headers.ContentType?.MediaType == "application/problem+json";
                    if (isFromServer) throw Reply.ReadProblem(bytes).ToException(response.Headers.RetryAfter?.Delta);
                    // It came from a proxy, as a 502 or a 504 does.
                    throw Offline(url, $"HTTP {(int)response.StatusCode}");
                }
            }
        }

        static async Task<HttpResponseMessage> Send(HttpRequestMessage request, CancellationToken cancel)
        {
            using (var late = new CancellationTokenSource(Client.AnswerTime))
            using (var limit = CancellationTokenSource.CreateLinkedTokenSource(cancel, late.Token))
            {
                try
                {
                    return await Shared.SendAsync(request, limit.Token).Until(late.Token).ConfigureAwait(false);
                }
                // Runtimes differ in what they throw for a broken connection.
                catch (Exception error)
                {
                    cancel.ThrowIfCancellationRequested();
                    throw Offline(request.RequestUri, error.Message, error);
                }
            }
        }

        static ThrowdownException Offline(Uri url, string reason, Exception cause = null) =>
            new ThrowdownException("offline", $"No Throwdown server answers at {url} ({reason}).", cause);
    }
}
