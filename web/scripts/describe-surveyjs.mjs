// Prints what SurveyJS says of its own forms, for the server, which runs no JavaScript.
// After upgrading SurveyJS: node scripts/describe-surveyjs.mjs > ../teamcollab/studies/surveys/library.json
import { FunctionFactory, Serializer, settings, Version } from "survey-core";

function describe(property) {
  const choices = property.hasChoices ? property.getChoices(null) : null;
  return {
    type: property.type,
    alias: property.alternativeName || undefined,
    holds: (property.className || property.baseClassName || undefined)?.toLowerCase(),
    suffix: property.classNamePart || undefined,
    is_list: property.isArray || undefined,
    is_localized: property.isLocalizable || undefined,
    is_required: property.isRequired || undefined,
    choices: /Type$|Mode$|Order$/.test(property.name) && choices?.length ? choices : undefined,
  };
}

const classes = Serializer.getAllClasses().map((name) => {
  const { parentName, properties } = Serializer.findClass(name);
  const own = Object.fromEntries(properties.map((each) => [each.name, describe(each)]));
  return `${JSON.stringify(name)}: ${JSON.stringify({ parent: parentName || null, properties: own })}`;
});

console.log(`{
"version": ${JSON.stringify(Version)},
"functions": ${JSON.stringify(FunctionFactory.Instance.getAll())},
"variables": ${JSON.stringify(Object.values(settings.expressionVariables))},
"classes": {
${classes.join(",\n")}
}}`);
