// Runs deployments through ARM's own template engine, as far as that goes with no Azure. It reads a list of them on
// standard input, and prints for each the resources that it would send, or why it is refused.
// Given files, it runs `bicep decompile` on each instead. In one process that takes a fraction of the time.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Azure.Deployments.Core.Configuration;
using Azure.Deployments.Core.Definitions;
using Azure.Deployments.Core.Definitions.Extensibility;
using Azure.Deployments.Core.Definitions.Schema;
using Azure.Deployments.Core.Diagnostics;
using Azure.Deployments.Core.Entities;
using Azure.Deployments.Core.Helpers;
using Azure.Deployments.Core.Resources;
using Azure.Deployments.Engine.Dependencies;
using Azure.Deployments.Engine.Helpers;
using Azure.Deployments.Expression.Engines;
using Azure.Deployments.Templates.Engines;
using Microsoft.WindowsAzure.ResourceStack.Common.Collections;
using Microsoft.WindowsAzure.ResourceStack.Common.Json;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

const string Version = "2022-09-01";
var metrics = new TemplateMetricsRecorder();

foreach (var file in args)
    if (await Bicep.Cli.Program.Main(["decompile", file]) != 0) return 1;
if (args.Length > 0) return 0;

var input = JArray.Load(new JsonTextReader(Console.In) { DateParseHandling = DateParseHandling.None });
Console.Write(new JArray(input.Select(Outcome)).ToString(Formatting.None));
return 0;

JObject Outcome(JToken deployment)
{
    try
    {
        var at = deployment["at"];
        var scope = new DeploymentScope("tenant", (string)at["managementGroup"], (string)at["subscriptionId"], (string)at["resourceGroup"]);
        return new JObject { ["resources"] = new JObject(Deploy(scope, deployment, deployment["existing"])) };
    }
    catch (Exception error)
    {
        return new JObject { ["refused"] = $"{error.Message} {error.InnerException?.Message}" };
    }
}

// `existing` has, by ID, what `reference` finds.
List<JProperty> Deploy(DeploymentScope scope, JToken deployment, JToken existing)
{
    var level = scope.ResourceGroupName != null ? TemplateDeploymentScope.ResourceGroup
        : scope.SubscriptionId != null ? TemplateDeploymentScope.Subscription
        : scope.ManagementGroupId != null ? TemplateDeploymentScope.ManagementGroup
        : TemplateDeploymentScope.Tenant;
    var parameters = new InsensitiveDictionary<JToken>();
    foreach (var (name, given) in (JObject)deployment["parameters"]) parameters[name] = given["value"];
    var metadata = new DeploymentMetadata { ["deployment"] = new JObject { ["location"] = "westeurope" } };
    var subscription = $"/subscriptions/{scope.SubscriptionId}";
    if (scope.SubscriptionId != null)
        metadata["subscription"] = new JObject { ["id"] = subscription, ["subscriptionId"] = scope.SubscriptionId };
    if (scope.ResourceGroupName != null)
        metadata["resourceGroup"] = new JObject { ["id"] = $"{subscription}/resourceGroups/{scope.ResourceGroupName}" };

    var template = TemplateEngine.ParseTemplate(deployment["template"].ToString());
    TemplateEngine.ValidateTemplate(template, Version, level);
    TemplateEngine.ProcessTemplateLanguageExpressions(scope.ManagementGroupId, scope.SubscriptionId, scope.ResourceGroupName, template, Version, parameters, metadata, metrics);
    TemplateEngine.ValidateProcessedTemplate(template, Version, level);

    var resources = template.Resources.ToDictionary(declared => declared, declared => Place(scope, declared));
    var processor = new DependencyProcessor(null);
    var dependencies = processor.GetDeploymentDependencies(scope, template, [.. resources.Values], resources, new Dictionary<string, ExtensibleResource>(), new ApiVersion(Version));
    var listed = resources.Values.Select(IdOf).ToHashSet();
    foreach (var needed in dependencies.Select(each => each.Predecessor).Where(each => each.IsTemplateResource).Select(IdOf))
        if (!listed.Contains(needed)) throw new InvalidDataException($"{needed} is not defined in the template.");
    if (processor.GetCircularDependency(dependencies) != null) throw new InvalidDataException("The dependencies form a cycle.");

    var context = TemplateEngine.GetExpressionEvaluationContext(scope.ManagementGroupId, scope.SubscriptionId, scope.ResourceGroupName, template, metrics, evaluateReferenceFunction: true,
        onGetTemplateReference: read => existing[IResourceIdentifiableExtensions.GetFullyQualifiedResourceId(read.SubscriptionId, read.ResourceGroupName, read.ResourceId)]);

    var sent = new List<JProperty>();
    foreach (var (declared, placed) in resources)
    {
        var isNested = declared.Type.Value == "Microsoft.Resources/deployments";
        if (declared.Properties != null)
            declared.Properties.Value = ExpressionsEngine.EvaluateLanguageExpressionsRecursive(declared.Properties.Value, context, skipEvaluationPaths: isNested ? ["template"] : []);
        if (isNested) sent.AddRange(Deploy(new DeploymentScope("tenant", placed.TryGetManagementGroupIdFromScope(), placed.SubscriptionId, placed.ResourceGroupName), declared.Properties.Value, existing));
        else sent.Add(new JProperty(IdOf(placed), BodyOf(declared)));
    }
    return sent;
}

string IdOf(DeploymentResourceReference resource) => IDeploymentResourceIdentifiableExtensions.GetFullyQualifiedResourceId(resource);

DeploymentResource Place(DeploymentScope scope, TemplateResource declared)
{
    var place = DeploymentUtils.GetResourceReference(scope, null, declared);
    return new DeploymentResource
    {
        SubscriptionId = place.SubscriptionId,
        ResourceGroupName = place.ResourceGroupName,
        Scope = place.Scope,
        ResourceId = place.ResourceId,
        ApiVersion = declared.ApiVersion.Value,
    };
}

// What is sent is a `DeploymentResource`, so a member that it lacks goes nowhere.
JObject BodyOf(TemplateResource declared) =>
    new(((JObject)declared.ToJToken()).Properties().Where(member =>
        typeof(DeploymentResource).GetProperties().Any(own => own.Name.Equals(member.Name, StringComparison.OrdinalIgnoreCase))));
